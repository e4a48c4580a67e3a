// This script makes the URLs that the other scripts use, because a contest may be served under a path prefix.
/* exported urlOf, currentPath */
"use strict";

/** Returns the URL of a path within the contest, such as "/login".
 * @type {(path: string) => string} */
const urlOf = (path) => (document.body.dataset.root || "") + path;

/** Returns this page's path within the contest, with its query. */
const currentPath = () => location.pathname.slice(urlOf("").length) + location.search;
