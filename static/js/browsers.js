// Tells a browser that is too old so. It is apart from boot.js, and in the JavaScript of 2009,
// so that any browser can read it. It asks for features, as a browser's name may be made up.
(function () {
  // A module with one function, which returns a 128-bit vector.
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65,
    0, 253, 15, 11];

  function isRecent() {
    try {
      return (
        WebAssembly.validate(new Uint8Array(SIMD)) &&
        "DecompressionStream" in window &&
        CSS.supports("selector(:has(a))") &&
        CSS.supports("color", "color-mix(in srgb, red, red)")
      );
    } catch (error) {
      return false;
    }
  }

  if (isRecent()) return;
  document.documentElement.setAttribute("data-too-old", "");
  document.addEventListener("DOMContentLoaded", function () {
    var main = document.getElementById("boot");
    main.setAttribute("data-state", "error");
    main.querySelector('[role="alert"]').innerHTML = document.getElementById("boot-old").innerHTML;
  });
})();
