// Fits a regression tree, saves it, and predicts from the saved file, with RAII and exceptions.
#include <dtree.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

namespace
{

struct Free {
    void operator()(dt_dataset *data) const
    {
        dt_dataset_free(data);
    }
    void operator()(dt_params *params) const
    {
        dt_params_free(params);
    }
    void operator()(dt_tree *tree) const
    {
        dt_tree_free(tree);
    }
};

template <class T> using Handle = std::unique_ptr<T, Free>;

// Calls a dtree function, and throws its message if it fails.
template <class Function, class... Arguments> void call(Function function, Arguments... arguments)
{
    dt_error err;
    if (function(arguments..., &err) != DT_OK)
        throw std::runtime_error(err.message);
}

// As call, for a function that returns a handle through its first argument.
template <class T, class Function, class... Arguments>
Handle<T> make(Function function, Arguments... arguments)
{
    T *handle = nullptr;
    call(function, &handle, arguments...);
    return Handle<T>(handle);
}

dt_matrix column(const std::vector<double> &values)
{
    return dt_matrix_f64(values.data(), static_cast<int64_t>(values.size()), 1);
}

void train(const char *path)
{
    const std::vector<double> area = {30, 35, 60, 65, 110, 120};
    const std::vector<double> rent = {500, 540, 800, 860, 1400, 1500};
    const dt_matrix x = column(area);

    auto data = make<dt_dataset>(dt_dataset_new, &x, nullptr);
    call(dt_dataset_set_targets, data.get(), rent.data(), x.rows);
    auto params = make<dt_params>(dt_params_new, nullptr);
    call(dt_params_set, params.get(), "min_samples_leaf", "2");
    call(dt_params_set_monotonic, params.get(), "x0", 1); // more room never costs less

    auto tree = make<dt_tree>(dt_fit, data.get(), params.get());
    call(dt_tree_save, tree.get(), DT_FORMAT_JSON, nullptr, path);
}

void serve(const char *path)
{
    const std::vector<double> area = {32, 70, 200};
    const dt_matrix x = column(area);
    std::vector<double> rent(area.size());

    auto tree = make<dt_tree>(dt_tree_load, path, nullptr);
    call(dt_predict_value, tree.get(), &x, rent.data(), x.rows);
    for (size_t i = 0; i < area.size(); i++)
        std::cout << "area " << area[i] << ": rent " << rent[i] << '\n';
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2) {
        std::cerr << "usage: regression MODEL.json\n";
        return 2;
    }
    try {
        train(argv[1]);
        serve(argv[1]);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
