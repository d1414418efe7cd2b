"""Latency from a click on Next until the new stage is rendered."""

import statistics

from tests.support.browser import launch_chromium

CASES = {
    "2-4-2-1": "",
    "2-(8×6)-1, Adam": f"optimizer=adam&layers={'8-tanh,' * 6}1-sigmoid",
    "2-256-256-1": "layers=256-relu,256-relu,1-sigmoid",
}
TIME_STAGES_SCRIPT = """async () => {
    const waitForFrame = () => new Promise(requestAnimationFrame);
    const getStage = () => document.querySelector(".stage").dataset.stage;
    const [nextButton, durations] = [document.querySelector(".stage-navigation .primary"), []];
    while (nextButton.ariaDisabled !== "true") {
        const [previousStage, startTime] = [getStage(), performance.now()];
        nextButton.click();
        while (getStage() === previousStage) await waitForFrame();
        await waitForFrame();
        durations.push(performance.now() - startTime);
    }
    return durations;
}"""


def measure(server):
    print("| Network | Median | Slowest stage |\n|---|---|---|")
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for name, settings in CASES.items():
            page.goto(f"{server.url}?stage=z-1&show=a&{settings}")
            page.wait_for_selector(".stage")
            durations = page.evaluate(TIME_STAGES_SCRIPT)
            print(f"| {name} | {statistics.median(durations):.0f} ms | {max(durations):.0f} ms |")
