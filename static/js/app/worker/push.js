// The service worker shows each push, and opens its page at a tap. campaign/notices/push.py sends them.

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon: SITE.icon, data: path }));
});

async function openPage(path) {
  const { href } = new URL(path, location.origin);
  const showing = (await clients.matchAll({ type: "window" })).find(({ url }) => url === href);
  return showing ? showing.focus() : clients.openWindow(href);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
