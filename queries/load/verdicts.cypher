// The accounts whose page the user has stated or rejected.
// :param {none: '-'}
CALL () {
  MATCH (u:User) WHERE u.given_pages IS NOT NULL RETURN u
  UNION
  MATCH (u:User) WHERE u.rejected_pages IS NOT NULL RETURN u
}
RETURN collect([id(u), nullIf(u.given_pages[0], $none)]) AS verdicts
