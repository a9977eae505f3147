"""The rig's own promises, on which the other tests rest."""

# The first press lands on the decoy, as if the page had moved after the aim. The second is let go over it.
RESTLESS = """<style>button { display: block; height: 60px }</style>
<button id="wanted">Wanted</button><button id="decoy">Decoy</button>
<script>
  const clicked = [];
  let presses = 0;
  const swap = () => document.body.append(document.querySelector("button"));
  const listen = addEventListener;
  window.addEventListener = (kind, ...rest) => {
    if (kind === "click" && ++presses === 1) swap();
    listen(kind, ...rest);
  };
  listen("mousedown", () => presses === 2 && swap());
  document.addEventListener("click", ({target}) => (document.title = clicked.push(target.id) && clicked.join()));
</script>"""


def test_a_click_lands_once_and_nowhere_else_on_a_page_that_moves(browser):
    tab = browser.open_tab(browser.sites.serve(RESTLESS))
    tab.click("#wanted")
    assert tab.eval("[document.title, document.querySelector('button').id]") == ["wanted", "wanted"]
