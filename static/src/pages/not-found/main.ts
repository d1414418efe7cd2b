import "../../components/base.css";
import "../../components/controls.css";
import "./not-found.css";
import "../../lib/theme";
