// Empties the population, before one that the user states takes its place.
MATCH (u:Population)
CALL (u) { REMOVE u:Population } IN TRANSACTIONS OF 50000 ROWS
