"""When the panel asks for a draft's preview."""


def test_typing_without_a_pause_does_not_put_off_the_first_preview(browser):
    browser.control.run(
        """const { previewer } = await import("/sidebar/preview.js");
        const draft = async () => {
            clearInterval(typing);
            return {text: "Hello"};
        };
        const typing = setInterval(previewer(draft, (found) => (globalThis.found = found), () => {}), 10);"""
    )
    assert browser.control.wait_until("globalThis.found")["destination"] == "none"
