"""What a tablet is shown of the page that its figure came from."""

import io

import numpy as np
import pytest
from clients import encoded
from PIL import Image
from stock import add_figure, small_chart

# Upside down, and askew.
CORNERS = ((300, 210), (100, 200), (110, 50), (290, 60))
PAGE = encoded(Image.new("RGB", (400, 300), "black"), "JPEG")


def ink_shown_to(client, figure):
    response = client.get(f"/api/v1/figures/{figure}/picture")
    assert response.status_code == 200, response.text
    return np.array(Image.open(io.BytesIO(response.content)).convert("L")) < 128


def bounds(ink):
    rows, columns = ink.nonzero()
    return columns.min(), rows.min(), columns.max(), rows.max()


@pytest.fixture
def sent(server):
    """Gives a tablet and a figure that it was sent."""

    def send(**fields):
        tablet = server.pair()
        figure = add_figure(server, small_chart(**fields), picture=PAGE)
        server.api("PUT", f"figures/{figure}/tablets/{tablet.id}")
        return tablet, figure

    return send


def test_a_tablet_sees_only_the_plot_and_only_where_its_corners_now_are(server, sent):
    tablet, figure = sent(corners=CORNERS)
    ink = ink_shown_to(tablet, figure)
    assert (ink.shape, bounds(ink)) == ((300, 400), pytest.approx((100, 50, 300, 210), abs=5))
    assert ink_shown_to(server, figure).all()

    chart = small_chart(corners=((150, 100), (250, 100), (250, 150), (150, 150)))
    server.api("PUT", f"figures/{figure}", revision=1, chart=chart.model_dump(mode="json"))
    assert bounds(ink_shown_to(tablet, figure)) == pytest.approx((150, 100, 250, 150), abs=3)


def test_a_page_with_no_plot_on_it_is_not_shown(sent):
    tablet, figure = sent()
    assert tablet.get(f"/api/v1/figures/{figure}/picture").status_code == 404


def test_a_tablet_sees_all_of_its_own_photo_and_with_no_worker_none_of_anothers(web):
    photographer, classmate = web.pair(), web.pair()
    figure = add_figure(web, small_chart(corners=CORNERS), photographer.id, PAGE)
    web.api("PUT", f"figures/{figure}/tablets/{classmate.id}")
    assert ink_shown_to(photographer, figure).all()
    assert classmate.get(f"/api/v1/figures/{figure}/picture").status_code == 409
