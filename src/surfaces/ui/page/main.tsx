import { render } from 'preact';
import { type Problem, problemOf } from '../call.js';
import { chooseRepository } from '../parts/repository-view.js';
import { currentRoute, linkTo } from '../route.js';
import { unsavedDates } from '../unsaved.js';
import { enter } from './server.js';
import { Shell } from './shell.js';

/** Takes what `devlog ui` put in the link, and leaves an address that can be bookmarked. */
async function followLink(): Promise<Problem | undefined> {
  const { view, argument, query } = currentRoute();
  const [ticket, repositoryId] = [query.get('ticket'), query.get('repository')];
  if (ticket === null) {
    return undefined;
  }
  history.replaceState(null, '', linkTo(view, argument));
  if (repositoryId !== null) {
    chooseRepository(repositoryId);
  }
  return enter(ticket).then(() => undefined, problemOf);
}

// A link that is pasted into a tab which already shows the page does not load it again.
addEventListener('hashchange', () => {
  if (currentRoute().query.has('ticket')) {
    location.reload();
  }
});

addEventListener('beforeunload', (event) => {
  if (unsavedDates().length > 0) {
    event.preventDefault();
  }
});

render(<Shell refusal={await followLink()} />, document.body);
