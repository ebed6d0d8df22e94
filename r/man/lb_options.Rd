\name{lb_options}
\alias{lb_options}
\alias{lb_available}
\title{The landbridge command, and the arguments that it takes}
\description{
  The package runs the \code{landbridge} command on the \code{PATH}, or the one that
  \code{options(landbridge.command = )} names.
}
\usage{
lb_available()
lb_options(question)
}
\arguments{
  \item{question}{The name of a question, such as \code{"bridge"}.}
}
\value{
  \code{lb_available} tells whether the command is found. \code{lb_options} gives a data frame of each argument and
  its meaning.
}
\examples{
if (lb_available()) head(lb_options("bridge"))
}
