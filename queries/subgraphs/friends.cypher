// The node ids of a member's friends.
// :param {user: 0}
MATCH (user:Population) WHERE id(user) = $user
CALL (user) {
  MATCH (user)-[:FOLLOWS]->(friend:Population)-[:FOLLOWS]->(user) RETURN friend
  UNION
  MATCH (user)-[:MENTIONS]->(friend:Population)-[:MENTIONS]->(user) RETURN friend
}
RETURN collect(id(friend)) AS nodes
