// The categories with this title in any case. It reads every category's title.
// :param {title: 'American Singers'}
WITH toLower($title) AS lower
MATCH (category:Category) WHERE toLower(category.title) = lower
RETURN category.title AS title ORDER BY title
