"""Interest vectors, their similarity, and the compiled kernels that compare many at once."""
