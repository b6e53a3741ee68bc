// Gives placeholders (users known only by handle) their ids. Where that id is a user already,
// returns the two, to be merged.
// :param {users: [['12', 'jack']]}
UNWIND $users AS user
MATCH (placeholder:User {handle: user[1]})
WHERE toLower(placeholder.id) IN [user[1], '@' + user[1]] AND placeholder.id <> user[0]
OPTIONAL MATCH (real:User {id: user[0]})
FOREACH (_ IN CASE WHEN real IS NULL THEN [1] ELSE [] END | SET placeholder.id = user[0])
WITH placeholder, real WHERE real IS NOT NULL
RETURN collect([id(placeholder), id(real)]) AS pairs
