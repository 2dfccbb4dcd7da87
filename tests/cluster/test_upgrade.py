"""A release's cluster, stopped in mid-trick, comes up whole."""

from tests.cluster.harness import Cluster
from tests.site.releases import an_hour_later, assert_all_goes_on, each_release, read_fixture


@each_release
def test_every_kind_of_table_plays_on_from_mid_trick(release, tmp_path):
    dump, facts = read_fixture(release / "cluster.sql.gz", release / "cluster.json")
    with Cluster(tmp_path, webs=1, dump=dump, **an_hour_later(facts, tmp_path)) as cluster:
        assert_all_goes_on(cluster, cluster.urls[0], facts)
