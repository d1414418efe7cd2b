"""The page at unlimited speed, in headless Chromium with no GPU."""

from tests.support.browser import launch_chromium

SECONDS = 5
CASES = {
    "circle, 2-4-2-1": "",
    "spiral, 2-(8×6)-1": f"dataset=spiral&rate=0.03&layers={'8-tanh,' * 6}1-sigmoid",
    "spirals3, 2-100-100-3": "dataset=spirals3&rate=0.03&layers=100-relu,100-relu,3-softmax",
}
# A frame counts when the step on screen changes, so a page that only repaints scores nothing.
MEASURE_PLAYBACK_SCRIPT = """async (seconds) => {
    const read = (id) => Number(document.getElementById(id).textContent.replaceAll(",", ""));
    const [first, times] = [read("epoch"), []];
    const observer = new MutationObserver(() => times.push(performance.now()));
    observer.observe(document.getElementById("step"), { characterData: true, subtree: true });
    const started = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const elapsed = (performance.now() - started) / 1000;
    const gaps = times.slice(1).map((time, n) => time - times[n]).sort((a, b) => a - b);
    const slow = gaps[Math.floor(0.95 * gaps.length)];
    return [(read("epoch") - first) / elapsed, times.length / elapsed, slow];
}"""
MEASURE_LOAD_SCRIPT = """() => [
    performance.now(),
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
]"""


def measure(server):
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.url)
        page.wait_for_selector(".tile")
        milliseconds, size = page.evaluate(MEASURE_LOAD_SCRIPT)
        print(f"First load: {size / 1000:.0f} kB, usable after {milliseconds:.0f} ms\n")
        measure_playback(page, server.url)


def measure_playback(page, url):
    print("| Network | Epochs/s | Frames/s | Gap between frames, 95th percentile |")
    print("|---|---|---|---|")
    for name, settings in CASES.items():
        page.goto(f"{url}?speed=10&{settings}")
        page.get_by_role("button", name="Play").click()
        page.wait_for_timeout(1000)
        epochs, frames, gap = page.evaluate(MEASURE_PLAYBACK_SCRIPT, SECONDS)
        page.get_by_role("button", name="Pause").click()
        print(f"| {name} | {epochs:,.0f} | {frames:.0f} | {gap:.0f} ms |")
