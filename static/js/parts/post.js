// Sending a form's fields, and reading the answer. It gives up when the connection has gone silent.

const SILENCE_MS = 15_000;
const SILENCE_AFTER_FILES_MS = 60_000; // the server takes a while over photos and whole campaigns

export const isUnreachable = ({ status }) => [0, 502, 503, 504].includes(status);
export const pageOf = ({ responseText }) => new DOMParser().parseFromString(responseText, "text/html");

/** Signing in again, even in another tab, changes the token that a page was drawn with. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

/** Gives the finished request. Its status is 0 for no answer, 204 for a redirect, and 401 if signed out. */
export function post(url, body) {
  const request = new XMLHttpRequest(); // fetch cannot tell a slow upload from a dead one
  const hasFiles = [...body.values()].some((value) => value.size);
  let timer;

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), hasFiles ? SILENCE_AFTER_FILES_MS : SILENCE_MS);
  }

  return new Promise((resolve) => {
    request.upload.onprogress = request.onprogress = wait;
    request.onloadend = () => (clearTimeout(timer), resolve(request));
    request.open("POST", url);
    request.setRequestHeader("X-Sent-By-Script", "yes");
    request.send(body);
    wait();
  });
}
