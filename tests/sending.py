"""Forms as a browser sends them, and taps as a finger makes them."""

import re

CSRF = re.compile(r"\b[A-Za-z0-9]{64}\b")


def drawn(client, path="/"):
    """The token of a form on a page that is drawn now."""
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(path).text)[1]
    return {"csrfmiddlewaretoken": token}


def open_phone(context, live_server, client, path):
    session = client.cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page = context.new_page()
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(live_server.url + path)
    return page


def double_tap(page, control, between):
    """The second tap comes just after its first has been answered, and `between` is shown.

    The page's clock stands still meanwhile, so that a busy machine cannot stretch the gap.
    """
    control.click(trial=True)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(
        """() => {
            const [now, later, at, due] = [Date.now, setTimeout, Date.now(), []];
            Date.now = () => at;
            window.setTimeout = (run, wait) => wait < 300 ? later(run, wait) : -due.push(run);
            window.goOn = () => {
                [Date.now, window.setTimeout] = [now, later];
                due.forEach((run) => run());
            };
        }"""
    )
    page.touchscreen.tap(*spot)
    between.wait_for()
    page.touchscreen.tap(*spot)
    page.wait_for_function("() => !document.querySelector('form.htmx-request')")
    page.evaluate("goOn()")
