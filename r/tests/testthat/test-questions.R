skip_if_not(lb_available())

# Cells of 10 m, with the top left corner at (500000, 4000000).
grid <- function(...) {
  values <- rbind(...)
  box <- terra::ext(500000, 500000 + 10 * ncol(values), 4000000 - 10 * nrow(values), 4000000)
  terra::rast(values, extent = box, crs = "EPSG:32617")
}
centre <- function(row, col) sf::st_sfc(sf::st_point(c(500005 + 10 * col, 3999995 - 10 * row)), crs = 32617)
strait <- grid(c(1, 0, 0, 1), c(0, 0, 0, 0))

test_that("a bridge comes back as features and as a raster on the input's grid", {
  plan <- lb_bridge(strait, raster = TRUE)
  expect_equal(plan$cost, 2)
  expect_equal(as.numeric(sf::st_area(plan$features)), 200)
  expect_true(terra::compareGeom(plan$raster, strait))
  expect_equal(c(terra::values(plan$raster)), c(0, 1, 1, 0, 0, 0, 0, 0))
  expect_output(print(plan), "$cost: 2", fixed = TRUE)
})

test_that("places are features in any CRS, or text", {
  expect_equal(lb_route(strait, from = sf::st_transform(centre(0, 0), 4326), to = "patch:2")$cost, 2)
  expect_equal(lb_corridor(strait, from = terra::vect(centre(0, 0)), to = centre(0, 3))$cost, 2)
  expect_equal(lb_cut(grid(c(1, 1, 1)), between = list(centre(0, 0), "0,2"))$cost, 1)
})

test_that("NA is a barrier, and no solution is no error", {
  walled <- lb_route(grid(c(1, NA, 1)), from = "0,0", to = "0,2")
  expect_false(walled$solved)
  expect_null(walled[["cost"]])
})

test_that("costs come from a data frame or a raster, to the last digit", {
  expect_equal(lb_bridge(strait, land = 1, cost_table = data.frame(value = 0:1, cost = c(2.5, 1)))$cost, 5)
  expect_equal(lb_bridge(strait, costs = strait * 0 + 1 / 3)$cost, 2 / 3, tolerance = 1e-15)
})

test_that("sources are burnt in, in order, and an extent clips", {
  expect_equal(lb_bridge(strait, burn = list(centre(0, 1), "barrier"))$cost, 4)
  expect_equal(lb_bridge(strait, burn = list(list(centre(0, 1), "barrier"), list(centre(0, 1), 0.5)))$cost, 1.5)
  expect_equal(lb_patches(strait, clip = terra::ext(500000, 500020, 3999980, 4000000))$patches, 1)
})

test_that("other outputs are returned or written", {
  surface <- lb_distance(strait, from = c("0,0", "0,3"), nearest = TRUE)
  expect_equal(c(terra::values(surface$raster)), c(0, 1, 1, 0, 1, 2, 2, 1))
  expect_equal(c(terra::values(surface$nearest)), c(1, 1, 2, 2, 1, 1, 2, 2))
  page <- tempfile(fileext = ".html")
  expect_no_warning(network <- lb_network(strait, nodes = TRUE, matrix = TRUE, output = page))
  expect_equal(c(nrow(network$features), nrow(network$nodes)), c(1, 2))
  expect_equal(unname(network$matrix), rbind(c(0, 2), c(2, 0)))
  expect_true(file.exists(page))
})

test_that("the other questions answer", {
  expect_equal(lb_pinch(grid(c(1, 1, 1)))$count, 1)
  expect_equal(lb_terrain(strait)$water_cells, 6)
  expect_equal(lb_current(grid(c(2, 2, 2)), costs = "self", from = "0,0", to = "0,2")$resistance, 4)
})

test_that("errors and notes name arguments, not flags", {
  expect_error(lb_bridge(strait, budgett = 1), "no argument budgett")
  expect_error(lb_bridge(strait, 1), "needs a name")
  expect_error(lb_bridge(strait, budget = 1:2), "`budget` takes 1")
  expect_error(lb_bridge(strait, min_patch = "many"), "`min_patch`")
  expect_error(lb_distance(strait, from = c(500005, 3999995)), "a place is")
  expect_warning(lb_patches(strait, jump_range = 3), "`jump_range`")
  expect_true("cost_table" %in% lb_options("bridge")$argument)
})
