// The pages with this alias, or else with this title or alias in any case. It reads every page.
// :param {title: 'Taylor swift'}
WITH toLower($title) AS lower
MATCH (page:Page)
WHERE toLower(page.title) = lower OR any(alias IN page.aliases WHERE toLower(alias) = lower)
WITH coalesce($title IN page.aliases, false) AS exact, page.title AS title ORDER BY title
RETURN exact, collect(title) AS titles ORDER BY exact DESC LIMIT 1
