/** Apart from the catalog, so that a server can name the App without loading the kernel. */
export const REVIEW_APP_URI = 'ui://devlog/review.html';
