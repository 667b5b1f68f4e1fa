"""Tag JSONL records on Spark: spark-submit spark_tag.py HMMTAG INPUT OUTPUT

HMMTAG is the path of a binary built for the executors' platform.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator

from pyspark import SparkContext, SparkFiles

binary, source, target = sys.argv[1:]


def tag(records: Iterable[str]) -> Iterator[str]:
    # RDD.pipe needs the path in advance, but only the executor knows it.
    hmmtag = SparkFiles.get(os.path.basename(binary))
    command = [hmmtag, "tag", "--from", "jsonl", "--to", "jsonl", "--workers", "1"]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as partition:
        partition.writelines(record + "\n" for record in records)
        partition.seek(0)
        with subprocess.Popen(command, stdin=partition, stdout=subprocess.PIPE, encoding="utf-8") as process:
            assert process.stdout
            yield from (line.rstrip("\n") for line in process.stdout)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)


with SparkContext(appName="hmmtag") as spark:
    spark.addFile(binary)
    spark.textFile(source, minPartitions=spark.defaultParallelism).mapPartitions(tag).saveAsTextFile(target)
