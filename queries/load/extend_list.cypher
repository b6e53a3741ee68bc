// Adds values to a list property, which stays sorted and without repeats.
// :param {key: 'aliases', rows: [[0, ['Beyonce']]]}
UNWIND $rows AS row
MATCH (n) WHERE id(n) = row[0]
SET n[$key] = COLLECT {
  UNWIND coalesce(n[$key], []) + row[1] AS value
  RETURN DISTINCT value ORDER BY value
}
