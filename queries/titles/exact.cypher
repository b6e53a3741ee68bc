// Whether there is a page, and whether there is a category, with exactly this title.
// :param {page: 'Music', category: 'Music'}
RETURN EXISTS { (:Page {title: $page}) } AS page,
       EXISTS { (:Category {title: $category}) } AS category
