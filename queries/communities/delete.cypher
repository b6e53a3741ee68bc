// Deletes the emptied communities of one method.
// :param {method: 'infomap'}
MATCH (community:Community {method: $method})
CALL (community) { DETACH DELETE community } IN TRANSACTIONS OF 50000 ROWS
