import { render } from "preact";
import { startNetworkRestoration } from "../../features/approximation/store";
import { initializeLabPage } from "../../features/labs/setup";
import { ApproximationPage } from "./ApproximationPage";
import "./approximation.css";

render(<ApproximationPage />, initializeLabPage("approximation-title"));
startNetworkRestoration();
