#pragma once

#include "analysis/barcodes/text.hpp"
#include "datasets/complexes/complex.hpp"

namespace lowstar {

/// The cells and cycles of a Rips complex or an image need one that was built with `keep_cells`
/// and without collapses. Otherwise cells are named by their columns.
struct WantedDetails {
  bool cells = false;
  bool cycles = false;  ///< needs the lows of a complete reduction
};

/// The top dimension in which the filtration can have bars, or in which bars were asked for.
int top_bar_dimension(const Filtration& filtration);

/// What `write_barcode` can say about `bars`, the barcode of `lows`.
BarDetails bar_details(const Complex& complex, const Lows& lows, const Barcode& bars,
                       WantedDetails wanted = {});

}  // namespace lowstar
