#include <vector>

#include "cli/commands.h"
#include "cli/json.h"
#include "cli/model.h"

namespace mixwell::cli {
namespace {

struct Points {
  std::size_t count = 0;
  std::vector<double> values;  // one point after another
};

Points read_points(const std::string& path, std::size_t dimension) {
  const Data data = read_data({"points=" + path});
  std::size_t rank = 0;
  const std::size_t* sizes = call(mw_data_sizes, data.get(), "points", &rank);
  if (rank == 1 && sizes[0] == 0) return {};
  if (rank != 2 || sizes[1] != dimension) {
    throw Failure(path + " must hold a list of points, each a list of the model's " +
                  std::to_string(dimension) + " unconstrained coordinates" +
                  (rank == 2 ? ", not " + std::to_string(sizes[1]) : "") + ".");
  }
  std::size_t total = 0;
  const double* by_coordinate = call(mw_data_values, data.get(), "points", &total);
  Points points{sizes[0], std::vector<double>(total)};
  for (std::size_t i = 0; i < total; ++i) {
    points.values[i] = by_coordinate[i % dimension * points.count + i / dimension];
  }
  return points;
}

}  // namespace

int density(const Request& request) {
  const Model model = load_model(request, nullptr);
  const std::size_t dimension = mw_model_dimension(model.get());
  const Points points = read_points(request.points, dimension);
  std::vector<double> lps(points.count);
  std::vector<double> gradients(points.values.size());
  if (points.count > 0) {
    call(mw_model_log_density, model.get(), points.values.data(), points.count, 0, lps.data(),
         gradients.data());
  }

  Json json;
  json.StartArray();
  for (std::size_t i = 0; i < points.count; ++i) {
    json.StartObject();
    json.Key("lp");
    json.number(lps[i]);
    json.Key("gradient");
    json.StartArray();
    for (std::size_t j = 0; j < dimension; ++j) json.number(gradients[i * dimension + j]);
    json.EndArray();
    json.EndObject();
  }
  json.EndArray();
  json.print_line();
  return 0;
}

}  // namespace mixwell::cli
