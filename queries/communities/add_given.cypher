// Stores some rows of the user's own table of communities, as two lists in step.
// :param {users: ['12', '@jack'], communities: ['x', 'y']}
CREATE (:GivenCommunities {users: $users, communities: $communities})
