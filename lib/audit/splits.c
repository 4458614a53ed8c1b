/* dt_best_splits. The engine grows one split on a view of the dataset that has a single feature,
 * under the limits of the whole fit, so time and memory for each feature do not depend on how many
 * there are. One more search, of all the features, finds the one that growth would choose. */
#include "audit/reach.h"
#include "grow/estimate.h"
#include "grow/grow.h"
#include "grow/index.h"
#include "select/plain.h"

typedef struct audit {
    const dt_dataset *data;
    dt_params params;      /* shares the host's memory; its settings are resolved for the task */
    dti_training training; /* the whole fit's limits, and the node's samples */
    int32_t depth;
    uint64_t seed;
    dt_split_fn visit;
    void *context;
} audit;

/* One search at the node. A bud leads back to it through its growth. */
typedef struct probe {
    dti_growth growth;
    dti_training training;
    dti_settings settings;
    const audit *audit;
    dt_split found;
} probe;

static void find_choice(dti_bud *root, const dti_worker *leader)
{
    probe *job = (probe *)root->growth;
    dti_worker scope = *leader;
    dti_summary node;
    root->seed = job->audit->seed;
    if (dti_describe_bud(root, &node, &scope) && dti_choose_split(root, &node, &scope))
        job->found.feature = root->split.feature;
    dti_drop_bud(root, leader);
}

static bool search_alone(probe *job, dti_bud *root, const dti_summary *node, dti_worker scope)
{
    dti_rules *rules = &job->training.rules;
    dti_contest contest;
    dti_ensure_index(root, &scope);
    dti_open_contest(&contest, rules, job->growth.features, node, NULL, &scope);
    if (dti_stopped(&scope))
        return false;
    dti_enter_features(&contest, root, &scope);
    /* C4.5's charge is reported, and does not put the feature's question out of the table. */
    bool charged = rules->charges_for_cuts;
    rules->charges_for_cuts = false;
    if (!dti_close_contest(&contest, &root->split, &scope))
        return false;
    job->found.gain = dti_in_true_units(root, root->split.gain);
    job->found.charge = charged ? dti_log2(contest.cuts[0]) / node->weight : 0;
    return true;
}

static void split_once(dti_bud *root, const dti_worker *leader)
{
    probe *job = (probe *)root->growth;
    dti_worker scope = *leader;
    dti_summary node;
    bool splits = dti_describe_bud(root, &node, &scope) && search_alone(job, root, &node, scope);
    dti_bud *child = splits ? dti_split_bud(root, &node, NULL, &scope) : NULL;
    for (; child && !dti_stopped(leader); child = child->next) {
        dti_worker inner = scope;
        dti_summary figures;
        dti_describe_bud(child, &figures, &inner);
        job->found.split_information += dti_information(figures.weight / node.weight);
    }
    dti_drop_bud(root, leader);
}

/* Growth reorders its samples and may rescale their targets, so each probe gets a copy. */
static dt_status run_probe(dt_tree **out, probe *job, const dt_dataset *data,
                           dti_growth_order *order, dti_worker scope, dt_error *err)
{
    dti_samples *samples = &job->training.samples;
    *samples = dti_copy_samples(samples, &scope);
    /* Bins are made of all the dataset's rows, which a small node does not repay. */
    dti_strategy strategy = {.isa = dti_best_isa(),
                             .path =
                                 samples->count < data->rows / 4 ? DTI_ALWAYS_SORTED : DTI_BY_COST};
    dti_prepared prepared;
    dti_prepare(&prepared, data, &job->settings, &strategy, false, &scope);
    job->growth = (dti_growth){&prepared, &prepared.features, &job->training, &job->settings, NULL};
    dt_params kept = dti_closed_params(&job->audit->params);
    kept.monotonic.count = 0; /* they name features that a view lacks */
    return dti_grow_by(out, &job->growth, &kept, order, &scope, err);
}

static dt_status choose(int32_t *chosen, const audit *a, const dti_worker *leader, dt_error *err)
{
    probe job = {.training = a->training, .settings = a->params.settings, .audit = a};
    job.settings.max_depth = a->depth < job.settings.max_depth;
    job.found.feature = -1;
    dt_tree *leaf = NULL;
    dt_status status = run_probe(&leaf, &job, a->data, find_choice, *leader, err);
    dt_tree_free(leaf);
    *chosen = job.found.feature;
    return status;
}

/* The limits on a split's branches hold; those that only say when to stop growing do not. */
static probe probe_of_feature(const audit *a, int32_t feature)
{
    static const bool in_the_mean = false;
    probe job = {.training = a->training, .settings = a->params.settings, .audit = a};
    job.settings.max_depth = 1;
    job.training.min_split_rows = 2 * job.training.rules.min_leaf_rows;
    job.training.rules.monotonic += feature;
    job.training.rules.out_of_mean = &in_the_mean;
    job.found.feature = feature;
    return job;
}

static dt_status deliver(const audit *a, dt_split *split, dt_tree *tree, dt_error *err)
{
    DTI_TRY(dti_tree_finish(tree, err));
    split->tree = tree;
    if (split->split_information > 0)
        split->gain_ratio = (split->gain - split->charge) / split->split_information;
    if (a->visit(a->context, split) != 0)
        return DTI_FAIL(err, DT_ERR_CANCELLED, "the callback asked to stop");
    return DT_OK;
}

static dt_status examine(const audit *a, int32_t feature, bool chosen, const dti_worker *leader,
                         dt_error *err)
{
    dti_heap heap = dti_heap_like(&a->params.heap);
    dt_dataset view = *a->data;
    view.columns += feature;
    view.schema.features += feature;
    view.schema.feature_names = (dti_names){0};
    probe job = probe_of_feature(a, feature);
    job.found.chosen = chosen;
    dt_tree *tree = NULL;
    dt_status status = dti_names_add(&heap, &view.schema.feature_names,
                                     a->data->schema.feature_names.items[feature], "feature", err);
    if (status == DT_OK)
        status = run_probe(&tree, &job, &view, split_once, *leader, err);
    if (tree)
        dti_estimate(tree, job.training.rules.monotonic, 0, leader);
    if (tree && !dti_stopped(leader))
        status = deliver(a, &job.found, tree, err);
    dt_tree_free(tree);
    dti_heap_release(&heap);
    return status;
}

static dt_status run_audit(audit *a, const dt_tree *t, int32_t node, dti_worker scope,
                           dt_error *err)
{
    const dti_settings *settings = &a->params.settings;
    DTI_TRY(dti_prepare_training(&a->training, a->data, NULL, &a->params, settings, &scope, err));
    a->seed = settings->seed;
    a->depth = t ? t->places[node].depth : 0;
    if (t && !dti_stopped(&scope))
        DTI_TRY(dti_reach_node(&a->training.samples, &a->seed, a->data, t, node, scope, err));
    int32_t chosen = -1;
    if (!dti_stopped(&scope))
        DTI_TRY(choose(&chosen, a, &scope, err));
    int32_t features = a->data->schema.feature_names.count;
    dti_expect_progress(&scope, features);
    for (int32_t feature = 0; feature < features && !dti_stopped(&scope); feature++) {
        DTI_TRY(examine(a, feature, feature == chosen, &scope, err));
        dti_add_progress(&scope, 1);
        dti_report_progress(&scope);
    }
    return DT_OK;
}

dt_status dt_best_splits(const dt_dataset *d, const dt_params *p, const dt_tree *t, int32_t node,
                         dt_split_fn visit, void *context, dt_error *err)
{
    DTI_REQUIRE(d, err);
    DTI_REQUIRE(visit, err);
    if (d->schema.feature_names.count == 0 || (!d->labels && !d->targets))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the dataset needs features and a target");
    int32_t nodes = t ? t->node_count : 1;
    if (node < 0 || node >= nodes)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there is no node %d; the last is %d", node,
                        nodes - 1);
    audit a = {.data = d, .visit = visit, .context = context};
    a.params = p ? *p : t ? *t->params : dti_default_params();
    DTI_TRY(dti_params_resolve(&a.params.settings, &a.params, d->targets != NULL, err));
    dti_team_plan plan = {.threads = 1,
                          .min_shared_work = 1,
                          .progress = a.params.progress,
                          .progress_context = a.params.progress_context};
    dti_worker leader;
    if (!dti_team_start(&leader, &a.params.heap, &plan))
        return DTI_NO_MEMORY(err);
    dt_status status = run_audit(&a, t, node, leader, err);
    dt_status stop = dti_team_end(&leader, status == DT_OK ? err : NULL);
    return status == DT_OK ? stop : status;
}
