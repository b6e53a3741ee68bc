"""Wikipedia's pages and categories, from tables, dumps, the API, DBpedia and Wikidata."""
