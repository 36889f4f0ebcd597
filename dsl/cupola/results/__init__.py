"""What odds and samples give: distributions, their statistics and their notes."""
