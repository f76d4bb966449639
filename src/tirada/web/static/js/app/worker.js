// The service worker. The server puts `KEPT` before it: the offline page's files, and their version.
// It keeps nothing else, and gives those only to that page, so every other comes whole from the server.

const CACHE = `tirada-${KEPT.version}`;
const OFFLINE = "/offline";

addEventListener("install", (event) => {
  const requests = [OFFLINE, ...KEPT.files].map((path) => new Request(path, { cache: "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith("tirada-") && name !== CACHE) await caches.delete(name);
  }
  await registration.navigationPreload?.enable(); // so that no page waits for this worker to wake
  await clients.claim();
}

const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (isOurForm(event.request)) event.respondWith(answerTo(event.request));
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(pageFor(event));
  else if (pathname.startsWith(`${OFFLINE}/`)) event.respondWith(kept(pathname.slice(OFFLINE.length)));
});

// With these, a proxy or a tunnel says that nobody is behind it, as when the host's laptop sleeps.
const isAway = (response) => !response || [502, 504].includes(response.status) || response.status >= 520;

async function pageFor({ request, preloadResponse }) {
  const response = await Promise.resolve(preloadResponse).then((early) => early ?? fetch(request)).catch(() => null);
  return (isAway(response) && (await kept(OFFLINE))) || response || Response.error();
}

// Another site's form must reach the server as that site's. One with a file is sent by its page's script.
const isOurForm = ({ method, mode, referrer, headers }) =>
  method === "POST" && mode === "navigate" && referrer.startsWith(`${location.origin}/`) &&
  headers.get("content-type")?.startsWith("application/x-www-form-urlencoded");

// A 204 leaves the browser on the form, with all that was typed in it.
async function answerTo(request) {
  const response = await fetch(request).catch(() => null);
  if (!isAway(response)) return response;
  for (const page of await clients.matchAll({ type: "window" })) page.postMessage({ notSentFrom: request.referrer });
  return new Response(null, { status: 204 });
}

addEventListener("push", (event) => {
  const { title, body, path, tag, badge } = event.data.json();
  const look = { icon: "/static/app/icon-192.png", badge: "/static/app/status-96.png" };
  const shown = registration.showNotification(title, { ...look, body, tag, renotify: true, data: path });
  event.waitUntil(Promise.allSettled([shown, navigator.setAppBadge?.(badge)]));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin)));
});

// A window that is somewhere else is left there: something may be half typed in it.
async function show(place) {
  const isThere = ({ url }) => url.split("#")[0] === place.href.split("#")[0];
  const open = (await clients.matchAll({ type: "window" })).find(isThere);
  if (!open) return clients.openWindow(place.href);
  open.postMessage({ show: place.href });
  return open.focus();
}
