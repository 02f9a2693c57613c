"""Push notices in Chromium, whose own subscribing would call its maker's push service."""

import json

SUBSCRIBING = """(({ endpoint, ...keys }) => {
    const subscription = {
        endpoint,
        toJSON: () => ({ endpoint, keys }),
        unsubscribe: async () => (window.name = ""),
    };
    PushManager.prototype.getSubscription = async () => (window.name ? subscription : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        window.name = JSON.stringify([...applicationServerKey]);
        return subscription;
    };
})"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(
    ({ title, data }) => [title, data])"""


class Receiver:
    """Makes a page subscribe as one of a PushService's browsers, and hands pushes to its worker."""

    def __init__(self, page, browser):
        self.page, self.workers = page, []
        page.add_init_script(f"{SUBSCRIBING}({json.dumps(browser.subscription)})")
        self.tools = page.context.new_cdp_session(page)
        self.tools.on("ServiceWorker.workerRegistrationUpdated", self.workers.append)
        self.tools.send("ServiceWorker.enable")

    def deliver(self, push, origin):
        said = {name: getattr(push, name) for name in ("title", "body", "path", "tag")}
        worker = next(each for event in self.workers for each in event["registrations"])
        self.tools.send(
            "ServiceWorker.deliverPushMessage",
            {
                "origin": origin,
                "registrationId": worker["registrationId"],
                "data": json.dumps(said),
            },
        )

    def shown(self):
        """The title and path of each notification."""
        return self.page.evaluate(SHOWN)
