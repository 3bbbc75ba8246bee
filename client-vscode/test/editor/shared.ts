/** These share one editor. Each also runs alone. */
import "./figures.test";
import "./review.test";
import "./formats.test";
import "./decisions.test";
