// The names of the properties that members of the population have.
MATCH (member:Population)
UNWIND keys(member) AS name
RETURN DISTINCT name
