// The users that have one of these ids or handles.
// :param {ids: ['u17'], handles: ['jack']}
CALL () {
  MATCH (u:User) WHERE u.id IN $ids RETURN u
  UNION
  MATCH (u:User) WHERE u.handle IN $handles RETURN u
}
RETURN collect(u.id) AS ids, collect(coalesce(u.handle, '')) AS handles
