// In a list of deals, a button with data-compares opens that deal beside its par.
import { get, RequestError } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { showComparison } from "./comparison.js";

for (const button of document.querySelectorAll("[data-compares]")) {
  button.addEventListener("click", async () => {
    try {
      const { comparison } = await get(button.getAttribute("data-compares") ?? "");
      if (comparison) showComparison(comparison);
      else location.reload(); // no longer signed in as whoever played it
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      toast(error.message, "error");
    }
  });
}
