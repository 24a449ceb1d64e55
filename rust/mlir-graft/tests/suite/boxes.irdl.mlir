irdl.dialect @boxes {
  irdl.type @box {
    %any = irdl.any
    irdl.parameters(content: %any)
  }
  irdl.attribute @label {
    %any = irdl.any
    irdl.parameters(text: %any)
  }
  irdl.operation @wrap {
    %content = irdl.any
    %box = irdl.parametric @boxes::@box<%content>
    irdl.operands(content: %content)
    irdl.results(box: %box)
  }
}
