graft_add_python_test(docs c test_docs)
