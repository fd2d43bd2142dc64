"""Drive a Table or an Explorer by the messages that its page sends."""


def send(widget, action, value=None, data=None, **more):
    widget._receive(widget, {"action": action, "value": value, **more}, [data] if data else [])


def page(widget):
    return "".join(widget._view["regions"].values())


def spoken(widget):
    return {widget._canvas.spaces[int(n)]: said for n, said in widget._view["spoken"].items()}


def click(widget, *spaces):
    for space in spaces:
        send(widget, "space", widget._canvas.spaces.index(space))
