/** Saved links and browser storage depend on these names. */
/// <reference types="vite/types/importMeta.d.ts" />

import { beforeEach, describe, expect, test, vi } from "vitest";
import type { NetworkSettings } from "../src/features/network/serverState";
import {
  buildQueryString,
  parseNetworkSpec,
  serializeSettings,
} from "../src/features/network/urlSettings";

/** Modules read the URL and the storage on import, so each test imports them again. */
function loadPage(query: string) {
  vi.resetModules();
  history.replaceState(null, "", `/?${query}`);
}

const readStorage = (storage: Storage) => Object.fromEntries(Object.entries(storage));

beforeEach(() => {
  localStorage.clear();
  sessionStorage.clear();
  // The labs send a request on import. It stays pending.
  vi.stubGlobal("fetch", () => new Promise(() => {}));
  loadPage("");
});

describe("URL parameters", () => {
  const query =
    "dataset=xor&samples=200&noise=0.1&test=0.3&features=x1,x2&points=5" +
    "&layers=4-tanh,1-sigmoid&loss=squared&optimizer=adam&rate=0.03&batch=all&l2=0.01&l1=0" +
    "&init=he&seed=7&dtype=float32";
  const spec = {
    data: {
      dataset: "xor",
      samples: 200,
      noise: 0.1,
      test_fraction: 0.3,
      features: ["x1", "x2"],
      seed: 5,
    },
    layers: [
      { units: 4, activation: "tanh" },
      { units: 1, activation: "sigmoid" },
    ],
    loss: "squared",
    training: { optimizer: "adam", learning_rate: 0.03, batch_size: null, l2: 0.01, l1: 0 },
    init: "he",
    seed: 7,
    dtype: "float32",
  };

  test("network settings parse and serialize", () => {
    expect(parseNetworkSpec(new URLSearchParams(query))).toEqual(spec);
    const settings = { ...spec, data: { generated: spec.data } } as unknown as NetworkSettings;
    expect(buildQueryString(serializeSettings(settings))).toBe(`?${query}`);
  });

  test("a non-numeric setting is left for the server to reject", () => {
    expect(parseNetworkSpec(new URLSearchParams("rate=fast"))).toEqual({
      training: { learning_rate: "fast" },
    });
  });

  test("view state parses and serializes, and invalid values are ignored", async () => {
    const { restoreViewState, serializeViewState } = await import(
      "../src/features/network/urlViewState"
    );
    const { subscription } = await import("../src/features/network/viewState");
    const { settings } = await import("../src/features/network/serverState");
    settings.value = { data: { inputs: 2, features: [] } } as unknown as NetworkSettings;
    restoreViewState(new URLSearchParams("speed=99&stage=z-0&sample=-1&show=other"));
    expect(serializeViewState()).toEqual([]);

    const viewQuery =
      "speed=2&show=delta&curve=accuracy&log=true&testpoints=true&notation=theta&decimals=6" +
      "&sample=3&typed=0.5,-1_1&panel=worst&split=train&axes=2,0&stage=delta-2&space=z-1&neuron=1-2-0";
    restoreViewState(new URLSearchParams(viewQuery));
    expect(buildQueryString(serializeViewState())).toBe(`?${viewQuery}`);
    expect(subscription.value).toMatchObject({
      sample: 3,
      custom_sample: { x: [0.5, -1], y: [1] },
      stage: { name: "delta", layer: 2 },
      hidden_space: { side: "z", layer: 1 },
      axes: [2, 0],
      focus: { layer: 1, unit: 2 },
    });
  });
});

describe("storage keys", () => {
  test("preferences are stored under a prefix, and only after a change", async () => {
    const { language } = await import("../src/lib/i18n");
    const { token } = await import("../src/api/client");
    expect(readStorage(localStorage)).toEqual({});
    language.value = "zh";
    token.value = "abc";
    expect(readStorage(localStorage)).toEqual({
      "glassnet.language": "zh",
      "glassnet.token": "abc",
    });
  });

  test("session keys include the token's suffix, and local keys do not", async () => {
    localStorage.setItem("glassnet.token", "secret1234");
    const { saveInput } = await import("../src/api/userStorage");
    const { recordStartedNetwork } = await import("../src/api/startedNetworks");
    recordStartedNetwork("n1");
    saveInput("exercise.e1", { "0,0": 2 }, "localStorage");
    expect(readStorage(sessionStorage)).toEqual({ "glassnet.input.1234.playing": '["n1"]' });
    expect(localStorage.getItem("glassnet.input..exercise.e1")).toBe('{"0,0":2}');
  });

  test("the gradients page stores the formula and point from its URL", async () => {
    loadPage("f=x*y&at=x:2,y:3&tab=symbolic");
    const { tab } = await import("../src/features/gradients/store");
    expect(tab.value).toBe("symbolic");
    expect(readStorage(sessionStorage)).toEqual({
      "glassnet.input..gradients": '{"text":"x*y","at":{"x":2,"y":3},"linkedText":"x*y"}',
    });
  });

  test("the approximation page stores each input per URL", async () => {
    const query = "f=x&m=1&epsilon=0.2&way=hand";
    loadPage(query);
    await import("../src/features/approximation/store");
    const expected = {
      text: '"x"',
      phi: '"sigmoid"',
      m: "1",
      epsilon: "0.2",
      way: '"hand"',
      terms: '[{"v":0,"w":6,"b":-3}]',
    };
    expect(readStorage(sessionStorage)).toEqual(
      Object.fromEntries(
        Object.entries(expected).map(([name, json]) => [
          `glassnet.input..approximation.${name}?${query}`,
          json,
        ]),
      ),
    );
  });
});

/** Names that only components or entry points use are found in the source text. */
describe("literal names in the source", () => {
  const sources = import.meta.glob<string>("../src/**/*.{ts,tsx}", {
    query: "?raw",
    import: "default",
    eager: true,
  });
  const findNames = (pattern: RegExp) =>
    [...new Set(Array.from(Object.values(sources).join().matchAll(pattern), (match) => match[1]))]
      .sort()
      .join(" ");

  test("URL parameters", () => {
    expect(findNames(/\.(?:get|has)\("([a-z]+)"\)/g)).toBe(
      "at cards challenge code compare controls edit embed epsilon example exercise f key layout lesson m network next panels part pca preview resample share stage step steps sweep tab token way worksheets",
    );
  });

  test("preference keys", () => {
    expect(findNames(/createPersistedSignal<.*>\(\s*"(\w+)"/g)).toBe(
      "address class language layout theme token",
    );
  });

  test("input keys", () => {
    expect(findNames(/(?:(?:saveInput|useSavedNumbers)\(\s*|answerKey = )["`]([\w.]+)/g)).toBe(
      "answer. check. exercise. gradients playing strokes sweep",
    );
    expect(findNames(/createPersistedInput(?:<.*>)?\(\s*"(\w+)"/g)).toBe(
      "drawn epsilon m network phi terms text way",
    );
  });
});
