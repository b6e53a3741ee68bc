// The titles that Wikidata gave accounts to, and whose pages were not loaded.
MATCH (awaited:AwaitedPage)
RETURN collect(awaited.title) AS titles
