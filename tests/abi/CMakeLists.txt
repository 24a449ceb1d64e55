graft_add_python_test(abi abi test_abi)
