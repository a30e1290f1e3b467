#include "analysis/figures/figure.hpp"

#include <array>

namespace lowstar::figures {

Style nth_style(std::size_t index) {
  // Okabe and Ito's palette without its yellow, which is faint on white, then three of Paul Tol's.
  constexpr std::array colours = {"#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7",
                                  "#56b4e9", "#222222", "#882255", "#999933", "#332288"};
  constexpr std::array markers = {"o", "s", "^", "D", "v", "P", "X"};
  return {colours.at(index % colours.size()), markers.at(index % markers.size())};
}

}  // namespace lowstar::figures
