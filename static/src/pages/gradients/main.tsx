import { render } from "preact";
import { initializeLabPage } from "../../features/labs/setup";
import { GradientsPage } from "./GradientsPage";
import "./gradients.css";

render(<GradientsPage />, initializeLabPage("gradients-title"));
