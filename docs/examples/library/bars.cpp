#include <iostream>
#include <lowstar/lowstar.hpp>

int main() {
  const lowstar::PointCloud rectangle{4, 2, {0, 0, 3, 0, 3, 4, 0, 4}};
  const auto filtration = lowstar::build_complex(rectangle, {.max_dim = 1}).filtration;
  const auto result = lowstar::reduce(lowstar::builtin_algorithms().at("auto"), filtration.matrix);
  for (const lowstar::Bar& bar : lowstar::barcode(filtration, result.lows))
    std::cout << bar.dim << " [" << bar.birth << ", " << bar.death << ")\n";
}
