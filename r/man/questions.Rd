\name{questions}
\alias{questions}
\alias{lb_patches}
\alias{lb_bridge}
\alias{lb_route}
\alias{lb_cut}
\alias{lb_pinch}
\alias{lb_network}
\alias{lb_distance}
\alias{lb_corridor}
\alias{lb_current}
\alias{lb_terrain}
\alias{print.landbridge_answer}
\title{Ask a question about a raster}
\description{
  \describe{
    \item{\code{lb_patches}}{The connected components of the land.}
    \item{\code{lb_bridge}}{The cheapest cells that join the patches, or the best plan for a budget.}
    \item{\code{lb_route}}{The least-cost path.}
    \item{\code{lb_cut}}{The cheapest land whose loss parts two places.}
    \item{\code{lb_pinch}}{The cells whose loss alone splits a patch.}
    \item{\code{lb_network}}{Least-cost links, and the importance of each patch and link.}
    \item{\code{lb_distance}}{The cost distance to every cell.}
    \item{\code{lb_corridor}}{The least-cost corridor between two places.}
    \item{\code{lb_current}}{Current flow, as in Circuitscape and Omniscape.}
    \item{\code{lb_terrain}}{The cost of each cell, as the solvers see it.}
  }
}
\usage{
lb_patches(x, ..., raster = FALSE)
lb_bridge(x, ..., raster = FALSE)
lb_route(x, ..., raster = FALSE)
lb_cut(x, ..., raster = FALSE)
lb_pinch(x, ..., raster = FALSE)
lb_network(x, ..., raster = FALSE)
lb_distance(x, ...)
lb_corridor(x, ...)
lb_current(x, ...)
lb_terrain(x, ...)
}
\arguments{
  \item{x}{A \code{SpatRaster}, or the path of a raster, which spares a copy.}
  \item{...}{The flags of the command, with underscores, such as \code{min_patch = "20ha"}.
    \code{\link{lb_options}} lists them.}
  \item{raster}{Whether to return the answer as a raster too.}
}
\details{
  A place or a source is an \code{sf} object, a \code{SpatVector}, a \code{SpatRaster}, or text such as
  \code{"patch:1"} or \code{"xy:501500,4005900"}. A table is a data frame or a path. \code{clip} also takes an extent.
  Give several values as a vector or a list: \code{between = list(a, b)}, or
  \code{burn = list(list(roads, "barrier"), list(culverts, 5))}.

  \code{output} writes more files, such as \code{"report.html"}. Other outputs, such as \code{nearest}, \code{nodes}
  and \code{matrix}, take a path to write, or \code{TRUE} to be returned.
}
\value{
  A list with the keys of the command's JSON, such as \code{cost}; \code{solved}; and \code{features}, an \code{sf}
  object, or \code{raster}, a \code{SpatRaster}. Rows and columns count from 0. Notes are given as warnings.
}
\examples{
if (lb_available()) {
  cover <- terra::rast(matrix(c(1, 0, 0, 1), 1), crs = "EPSG:32617")
  plan <- lb_bridge(cover)
  plan$cost
  plan$features
}
}
