// Deletes each placeholder. The real user takes its memberships, and the properties that it lacks.
// :param {pairs: [[0, 1]]}
UNWIND $pairs AS pair
MATCH (placeholder) WHERE id(placeholder) = pair[0]
MATCH (real) WHERE id(real) = pair[1]
CALL (placeholder, real) {
  MATCH (placeholder)-[:MEMBER_OF]->(community)  // the user's own groups cannot be found again
  MERGE (real)-[:MEMBER_OF]->(community)
}
WITH placeholder, real, properties(placeholder) AS inherited, properties(real) AS own,
     placeholder:Population AS member
DETACH DELETE placeholder
SET real += inherited
SET real += own
FOREACH (_ IN CASE WHEN member THEN [1] ELSE [] END | SET real:Population)
