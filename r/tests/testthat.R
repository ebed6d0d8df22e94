testthat::test_check("landbridge")
