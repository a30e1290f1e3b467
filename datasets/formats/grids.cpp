// Images from arrays and from text.

#include <algorithm>
#include <cmath>

#include "datasets/formats/readers.hpp"

namespace lowstar::formats {

std::string shape_text(const std::vector<std::int64_t>& shape) {
  std::string text;
  for (const std::int64_t size : shape) text += concat(text.empty() ? "" : " x ", size);
  return text;
}

std::int64_t element_count(const std::vector<std::int64_t>& shape) {
  constexpr std::size_t most_axes = 32;
  if (shape.empty() || shape.size() > most_axes) {
    throw InputError("an array of ", shape.size(), " axes is no image or table");
  }
  double count = 1;
  for (const std::int64_t size : shape) {
    count *= static_cast<double>(size);
    if (size < 0 || count >= 0x1p53)
      throw InputError("the shape ", shape_text(shape), " is impossible");
  }
  return static_cast<std::int64_t>(count);
}

Image image_from(Array array) {
  if (array.values.empty()) throw InputError("no pixels in the file");
  const auto nan = std::find_if(array.values.begin(), array.values.end(),
                                [](double value) { return std::isnan(value); });
  if (nan != array.values.end()) {
    std::string position;
    std::int64_t rest = array.first + (nan - array.values.begin());
    for (auto size = array.shape.rbegin(); size != array.shape.rend(); rest /= *size++) {
      position = concat(rest % *size, position.empty() ? "" : ", ", position);
    }
    throw InputError("pixel (", position, "): NaN; inf is what masks a pixel");
  }
  return {array.shape, std::move(array.values)};
}

Array text_grid(Input& input, Table table) {
  table.require_values(input, "pixels");
  std::vector<std::int64_t> shape = {table.rows(), table.width()};
  table.remark_on_numbering(input);
  if (shape[0] == 1 || shape[1] == 1) shape = {shape[0] * shape[1]};
  return {shape, std::move(table.values)};
}

bool fits_perseus(const Buffer<double>& values) {
  const auto size = static_cast<double>(values.size());
  if (values.empty() || !RowReader::is_whole(values[0]) || values[0] < 1 || values[0] >= size)
    return false;
  double cubes = 1;
  for (const double side : std::span(values).subspan(1, static_cast<std::size_t>(values[0]))) {
    cubes *= RowReader::is_whole(side) ? side : 0;
  }
  return cubes > 0 && 1 + values[0] + cubes == size;
}

Array perseus_grid(Input& input, Table table) {
  table.require_values(input, "cubes");
  Buffer<double>& values = table.values;
  const auto header_number = [&](std::int64_t index, std::string_view what) {
    if (index >= std::ssize(values)) throw InputError("truncated: it ends among the sizes");
    if (RowReader::is_whole(values[index]) && values[index] > 0)
      return static_cast<std::int64_t>(values[index]);
    throw InputError(table.place(index), ": ", what, " ", shown(values[index]),
                     " is not a whole number from 1",
                     index > 0 && values[index] < 0 ? "; periodic grids are not supported" : "");
  };
  const std::int64_t axes = header_number(0, "the dimension");
  std::vector<std::int64_t> shape;
  for (std::int64_t axis = 1; axis <= axes; ++axis)
    shape.push_back(header_number(axis, "the size"));
  const std::int64_t count = std::ssize(values) - 1 - axes;
  if (const std::int64_t expected = element_count(shape); count != expected) {
    throw InputError(table.row_name(table.rows() - 1), ": it ends after ", counted(count, "value"),
                     ", but a grid of ", shape_text(shape), " has ", expected);
  }
  values.erase(values.begin(), values.begin() + 1 + axes);
  if (*std::min_element(values.begin(), values.end()) == -1) {
    input.remark("-1 is read as a value; inf is what masks a cube");
  }
  std::reverse(shape.begin(), shape.end());
  return {shape, std::move(values)};
}

}  // namespace lowstar::formats
