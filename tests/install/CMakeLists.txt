graft_add_python_test(install-c install test_install.Installed)
graft_add_python_test(install-fetch-content "install;slow" test_install.Fetched)
