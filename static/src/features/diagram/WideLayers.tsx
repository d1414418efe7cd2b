/** What a diagram with a wide layer adds to it. It is loaded lazily. */
import { settings } from "../network/serverState";
import { displayMode } from "../network/viewState";
import { type Layout, MAX_TILED_UNITS } from "./layout";
import { NeuronPreview } from "./NeuronPreview";
import { FirstLayerImages, WeightMatrix } from "./WeightMatrix";

export function WideLayers({ layout }: { layout: Layout }) {
  const showsImages = settings.value.data.prepared?.image_side && displayMode.value === "weights";
  return (
    <>
      {layout.columns.slice(1).map(({ units }, index) => {
        if (index === 0 && showsImages) return <FirstLayerImages key="images" layout={layout} />;
        const isWide = Math.max(units, layout.columns[index].units) > MAX_TILED_UNITS;
        return isWide && <WeightMatrix key={index} layer={index + 1} layout={layout} />;
      })}
      <NeuronPreview layout={layout} />
    </>
  );
}
