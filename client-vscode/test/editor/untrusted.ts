/** These share one editor. Each also runs alone. */
import "./word.test";
import "./genre.test";
