// For each name, how many pages have it as their title, with or without a qualifier in brackets.
// :param {names: ['John Lewis']}
UNWIND $names AS name
CALL (name) {
  OPTIONAL MATCH (p:Page) WHERE p.title STARTS WITH name + ' (' AND p.title ENDS WITH ')'
  RETURN count(CASE WHEN p.disambiguation THEN null ELSE p END) AS qualified
}
OPTIONAL MATCH (p:Page {title: name})
RETURN collect(qualified + CASE WHEN p IS NULL OR p.disambiguation THEN 0 ELSE 1 END) AS pages
