// Hands the accounts that waited under each title to the page that has arrived.
// :param {rows: [['Beyonce', 0]]}
UNWIND $rows AS row
MATCH (awaited:AwaitedPage {title: row[0]})
MATCH (page) WHERE id(page) = row[1]
WITH page, collect(awaited) AS arrived
SET page.accounts = COLLECT {
  UNWIND [page] + arrived AS holder
  UNWIND holder.accounts AS account
  RETURN DISTINCT account ORDER BY account
}
FOREACH (awaited IN arrived | DELETE awaited)
