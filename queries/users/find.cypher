// The users with this id, or else with this screen name in lower case.
// :param {id: '17919972', handle: 'taylorswift13'}
RETURN COLLECT { MATCH (u:User {id: $id}) RETURN [id(u), u.id, u.screen_name] } AS by_id,
       COLLECT { MATCH (u:User {handle: $handle}) RETURN [id(u), u.id, u.screen_name] } AS by_handle
